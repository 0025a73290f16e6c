// Drives the real DevTools. What is imported here are its internals, so they stay in this one file.
import type { Page } from 'puppeteer-core';
import { until } from './harness.ts';
import { PATIENCE_MS, Panel } from './panel.ts';

export interface DevTools {
  window: Page;
  showPanel(): Promise<Panel>;
  /** Turns the device toolbar on, with a phone of this width, or off. */
  emulate(width?: number): Promise<void>;
  /** Elements must be showing. */
  showSidebar(): Promise<Panel>;
  /** The id attribute of the node that Elements shows as selected, while Elements is showing. */
  selectedId(): Promise<string | undefined>;
}

const LEGACY = "(await import('./ui/legacy/legacy.js'))";
const ELEMENTS = "(await import('./panels/elements/elements.js')).ElementsPanel.ElementsPanel.instance()";

export async function openDevTools(page: Page): Promise<DevTools> {
  const whole = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  const window = await page.openDevTools();
  window.setDefaultTimeout(PATIENCE_MS);
  const evaluate = (expression: string): Promise<unknown> => window.evaluate(`(async () => ${expression})()`);
  const view = async (name: string): Promise<Panel> =>
    new Panel(await window.waitForFrame((frame) => frame.url().endsWith(name)));
  async function shown(name: string): Promise<Panel> {
    const panel = await view(name);
    await until(() => panel.view.evaluate(() => innerWidth * innerHeight));
    return panel;
  }

  await view('devtools.html');
  await evaluate(`${LEGACY}.DockController.DockController.instance().setDockSide('bottom')`);
  await page.waitForFunction(({ width, height }) => innerWidth === width && innerHeight < height, {}, whole);
  return {
    window,
    async showPanel() {
      // By its id, because in a narrow window its tab is in the overflow menu.
      const inspector = `${LEGACY}.InspectorView.InspectorView.instance()`;
      const id = `${inspector}.tabbedPane.tabIds().find((id) => id.endsWith('Pixelblame'))`;
      await evaluate(`${inspector}.showPanel(${JSON.stringify(await until(() => evaluate(id)))})`);
      return shown('devtools-panel.html');
    },
    async emulate(width) {
      const settings = "(await import('./core/common/common.js')).Settings.Settings.instance()";
      const device = "(await import('./models/emulation/emulation.js')).DeviceModeModel.DeviceModeModel.instance()";
      await evaluate(`${settings}.createSetting('emulation.show-device-mode', false).set(${width !== undefined})`);
      if (width === undefined) return;
      // Until the toolbar is laid out, DevTools clamps the size to the room that it has so far.
      await until(async () => {
        await evaluate(
          `[${device}.setWidth(${width}), ${device}.setHeight(844), ${device}.deviceScaleFactorSetting().set(3)]`,
        );
        return page.evaluate((width) => innerWidth === width && devicePixelRatio > 2, width);
      });
    },
    async showSidebar() {
      await until(() => evaluate(`${ELEMENTS}.sidebarPaneView.tabbedPane().selectTab('mockup')`));
      return shown('devtools-sidebar.html');
    },
    selectedId: async () =>
      (await evaluate(`${ELEMENTS}.isShowing() ? ${ELEMENTS}.selectedDOMNode()?.getAttribute('id') : undefined`)) as
        | string
        | undefined,
  };
}
