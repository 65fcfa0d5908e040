// npm runs this before it packs the checkout or installs it by path or git URL, and after `npm ci`.
import { npm, prepareCheckout } from './checkout.js';

prepareCheckout();
npm('Declaring the types of the client', ['run', 'build:types']);
