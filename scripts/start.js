// npm start [-- DIR] installs and builds what is missing, then becomes `footnote start [DIR]`.
import { prepareCheckout } from './checkout.js';

prepareCheckout();

// npm runs scripts in the package's folder, but the user's paths are relative to their own.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) {
  process.chdir(process.env.INIT_CWD);
}
process.argv.splice(2, 0, 'start');
await import('../bin/footnote.js');
