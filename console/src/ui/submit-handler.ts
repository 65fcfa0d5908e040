/**
 * Makes a form's handler that prevents navigation, which the content security policy would refuse.
 */
export function submitHandler(action: () => void) {
  return (event: Event) => {
    event.preventDefault();
    action();
  };
}
