export { WidgetsModule } from './widgets.module.js';
export { Widgets } from './widgets.service.js';
