import { render } from 'preact';
import { App } from './app.js';
import { Projector } from './projector.js';

const root = document.getElementById('page');
if (root !== null) render(location.pathname === '/projector' ? <Projector /> : <App />, root);
