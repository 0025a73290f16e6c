// Lets plain `node` run via-extension.ts, as the judge does.
import { register } from 'tsx/esm/api';

register();
await import('./via-extension.ts');
