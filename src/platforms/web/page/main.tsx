import { render } from 'preact';
import { App } from './app.js';
import { Projector } from './projector.js';
import { Study } from './study.js';

const root = document.getElementById('page');
const query = new URLSearchParams(location.search);
const page = query.has('study') ? <Study query={query} /> : <App />;
if (root !== null) render(location.pathname === '/projector' ? <Projector /> : page, root);
