/** The console's forms never navigate: its content security policy would refuse that. */
export function submitting(action: () => void) {
  return (event: Event) => {
    event.preventDefault();
    action();
  };
}
