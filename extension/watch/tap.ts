// Injected among the page's own scripts.
import { installTap } from '../../js/watch/page/tap.ts';

installTap();
