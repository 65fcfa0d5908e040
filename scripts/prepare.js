// npm runs this before it packs the checkout, or installs it by path or git URL.
import { npm, prepareCheckout } from './checkout.js';

// It also does for `npm ci`, and for `npx footnote`, which must not rebuild under a running service.
if (!['ci', 'exec'].includes(process.env.npm_command)) {
  prepareCheckout();
  npm('Declaring the types of the client', ['run', 'build:types']);
}
