export { ADMIN_KEY_FILE, DataDirectory, provideDataDirectory } from './data-directory.js';
