// The store's zip in a real Firefox. WebDriver BiDi reaches neither the toolbar nor the sidebar, so those are worked
// through Firefox's own automation modules. They are its internals, so they stay in this one file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { type Browser, launch, type Page } from 'puppeteer-core';
import { ensureFirefox, ensureXvfb } from '../../scripts/browser.ts';
import { FIREFOX_EXTENSION, zipOf } from '../../scripts/extension.ts';
import { until } from '../browser/harness.ts';
import { PATIENCE_MS } from '../browser/panel.ts';

const { gecko } = JSON.parse(readFileSync(join(FIREFOX_EXTENSION, 'manifest.json'), 'utf8')).browser_specific_settings;
const EXTENSION = `WebExtensionPolicy.getByID('${gecko.id}').extension`;
const APIS = "ChromeUtils.importESModule('resource://gre/modules/ExtensionParent.sys.mjs').ExtensionParent.apiManager";
const ACTORS =
  "ChromeUtils.importESModule('chrome://remote/content/marionette/actors/MarionetteCommandsParent.sys.mjs')";
const AGENT = "ChromeUtils.importESModule('chrome://remote/content/components/RemoteAgent.sys.mjs').RemoteAgent";
const SIDEBAR = "SidebarController.browser.contentDocument?.getElementById('webext-panels-browser')";

/** Headless Firefox has no WebGL, so on Linux it gets a display of its own. */
async function openDisplay(): Promise<{ env: NodeJS.ProcessEnv; close(): void }> {
  if (process.platform !== 'linux') return { env: process.env, close() {} };
  const server = spawn(ensureXvfb(), ['-displayfd', '3', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const close = (): void => void server.kill();
  process.on('exit', close);
  const [number] = await once(server.stdio[3] as Readable, 'data');
  return { env: { ...process.env, DISPLAY: `:${Number(String(number))}`, GDK_BACKEND: 'x11' }, close };
}

export class Firefox {
  readonly browser: Browser;

  private constructor(browser: Browser) {
    this.browser = browser;
  }

  static async launch(): Promise<Firefox> {
    const executablePath = ensureFirefox();
    const display = await openDisplay();
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      headless: false,
      env: display.env,
      defaultViewport: null,
      args: ['--remote-allow-system-access', '--width=1200', '--height=800'],
      extraPrefsFirefox: { 'webgl.force-enabled': true, 'sidebar.animation.enabled': false },
      timeout: PATIENCE_MS,
    }).catch((error) => {
      display.close();
      throw error;
    });
    browser.process()?.on('exit', display.close);
    const firefox = new Firefox(browser);
    await firefox.#send('webExtension.install', { extensionData: { type: 'archivePath', path: zipOf('firefox') } });
    await firefox.inWindow(`${ACTORS}.registerCommandsActor(${AGENT}.webDriverBiDi.session.id)`);
    await until(() => firefox.inWindow(`${EXTENSION}.backgroundState === 'running'`));
    return firefox;
  }

  /** Evaluates in the browser's own window. The value must be a primitive. */
  async inWindow<Value>(expression: string): Promise<Value> {
    const { contexts } = await this.#send('browsingContext.getTree', { 'moz:scope': 'chrome', maxDepth: 0 });
    const target = { context: contexts[0].context };
    const { result, exceptionDetails } = await this.#send('script.evaluate', {
      expression,
      target,
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  }

  /** Clicks the toolbar icon, and waits until the sidebar shows the panel of the tab in front. */
  async clickIcon(): Promise<void> {
    await this.inWindow(`${APIS}.global.browserActionFor(${EXTENSION}).triggerAction(window)`);
    const tab = await this.inWindow(`${APIS}.global.tabTracker.getId(gBrowser.selectedTab)`);
    const shown = `${SIDEBAR}?.browsingContext?.currentWindowGlobal?.documentURI.spec`;
    await until(() => this.inWindow(`${shown}?.endsWith('?tab=${tab}')`));
    await this.waitFor('.compare');
  }

  /** A new tab on `url` with the sidebar open. */
  async visit(url: string): Promise<Page> {
    const page = await this.browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(url);
    await this.clickIcon();
    // The sidebar can have drawn its view before the page has made room for it.
    await until(async () => {
      const room = await this.inWindow<number>('gBrowser.selectedBrowser.getBoundingClientRect().width');
      return Math.abs(room - (await page.evaluate(() => innerWidth))) < 1;
    });
    return page;
  }

  async inSidebar<Args extends unknown[], Value>(
    work: (...args: Args) => Value,
    ...args: Args
  ): Promise<Awaited<Value>> {
    const script = JSON.stringify(`return (${work})(...${JSON.stringify(args)})`);
    const actor = `${ACTORS}.getMarionetteCommandsActorProxy(() => ${SIDEBAR}.browsingContext)`;
    return JSON.parse(
      await this.inWindow(`${actor}.executeScript(${script}, [], { timeout: ${PATIENCE_MS} }).then(JSON.stringify)`),
    );
  }

  /** The text of every match that the sidebar has now. */
  texts(selector: string): Promise<string[]> {
    return this.inSidebar(
      (selector) => [...document.querySelectorAll(selector)].map((one) => one.textContent),
      selector,
    );
  }

  async waitFor(selector: string): Promise<void> {
    await until(async () => (await this.texts(selector)).length);
  }

  /** Clicks the sidebar's button with this text or label, once it shows and is enabled. */
  async press(name: string): Promise<void> {
    await until(() =>
      this.inSidebar((name) => {
        const button = [...document.querySelectorAll<HTMLElement>('button:enabled')].find(
          (button) => button.checkVisibility() && [button.ariaLabel, button.textContent.trim()].includes(name),
        );
        button?.click();
        return button !== undefined;
      }, name),
    );
  }

  /** Does `start`, and waits until `view` has been busy and is so no longer. A failure that it shows is thrown. */
  async finish(view: string, start: () => Promise<unknown>): Promise<void> {
    await this.inSidebar((view) => {
      const root = document.querySelector(view) as HTMLElement;
      root.removeAttribute('data-finished');
      new MutationObserver((_, observer) => {
        if (root.toggleAttribute('data-finished', root.ariaBusy === 'false')) observer.disconnect();
      }).observe(root, { attributeFilter: ['aria-busy'] });
    }, view);
    await start();
    await this.waitFor(`${view}[data-finished]`);
    const [failure] = await this.texts(`${view} [role=alert]`);
    if (failure) throw new Error(failure);
  }

  /** Gives the Compare view a file, and waits for what comes of it. */
  upload(name: string, bytes: Uint8Array): Promise<void> {
    const base64 = Buffer.from(bytes).toString('base64');
    return this.finish('.compare', () =>
      this.inSidebar(
        (name, base64) => {
          const [input, data] = [document.querySelector('#mockup-file') as HTMLInputElement, new DataTransfer()];
          data.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
          input.files = data.files;
          input.dispatchEvent(new Event('change', { bubbles: true }));
        },
        name,
        base64,
      ),
    );
  }

  async #send(method: string, parameters: object) {
    // @ts-expect-error Puppeteer does not declare its BiDi connection.
    return (await this.browser.connection.send(method, parameters)).result;
  }
}
