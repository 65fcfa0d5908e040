/**
 * Owns widgets, which open some scopes to anonymous visitors, with the visitors' tokens, rate
 * limits and retention. It also serves the ask box's script.
 */
export { WidgetsModule } from './widgets.module.js';
export { WidgetsService } from './widgets.service.js';
