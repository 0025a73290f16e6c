import type { BrowserFunctions } from '../background/main.ts';
import { clientOf } from './call.ts';

/** What only the service worker can or should do, callable from any page of the extension. */
export const browser = clientOf<BrowserFunctions>('background');
