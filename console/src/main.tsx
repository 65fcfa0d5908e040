import { render } from 'preact';
import { App } from './app';
import { locale } from './language';
import './styles/index.css';

document.documentElement.lang = locale;
render(<App />, document.body.appendChild(document.createElement('div')));
