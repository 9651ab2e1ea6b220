import { portContract } from '../../contracts/port.js';
import { createWebFake } from '../../fakes/web/fake.js';

portContract('browser', createWebFake, { remote: false });
