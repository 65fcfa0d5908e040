// npm runs this before it packs the checkout, or installs it by path or git URL.
//
// For a global install from git, npm reaches it through a second global install into the same
// folder, while the first is still unpacking there. npm finishes a package that bundles a
// dependency before it unpacks any other, which is the only reason that package.json bundles one.
import { npm, prepareCheckout } from './checkout.js';

// npm also runs this for `npm ci` and `npx footnote`, which must not rebuild a running service.
if (!['ci', 'exec'].includes(process.env.npm_command)) {
  prepareCheckout();
  npm('Declaring the types of the client', ['run', 'build:types']);
}
