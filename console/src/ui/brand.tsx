export function Brand() {
  return (
    <a class="brand" href="#/">
      Footnote<sup aria-hidden>1</sup>
    </a>
  );
}
