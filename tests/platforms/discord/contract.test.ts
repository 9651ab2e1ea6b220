import { portContract } from '../../contracts/port.js';
import { createDiscordFake } from '../../fakes/discord/fake.js';

portContract('Discord', createDiscordFake);
