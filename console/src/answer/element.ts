/** Children that are strings become text nodes. An attribute that is undefined is left out. */
export function element(
  tag: string,
  children: (Node | string)[],
  attributes: Partial<Record<string, string>> = {},
): HTMLElement {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) created.setAttribute(name, value);
  created.append(...children);
  return created;
}
