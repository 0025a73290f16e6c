import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type ExportedMockup, pageKey, readMockupFile, writeMockupFile } from '../../js/runtime/mockup-file.ts';

const MOCKUP: ExportedMockup = {
  page: 'http://localhost/shop',
  name: 'shop "2x".png',
  breakpoint: 1440,
  settings: { tolerance: 2, regions: [{ kind: 'exclude', selector: '.advert' }] },
  accepted: [],
  picture: 'data:image/png;base64,AAAA',
};
const FILE = writeMockupFile([MOCKUP]);

test('mockups come back from their file unchanged', () => {
  assert.deepEqual(readMockupFile(FILE), [MOCKUP]);
});

test('a file cut anywhere is refused', () => {
  for (let length = 0; length < FILE.length; length++) {
    assert.throws(() => readMockupFile(FILE.slice(0, length)), { code: 'bad-options' });
  }
});

test('another version is refused by name', () => {
  assert.throws(() => readMockupFile(FILE.replace('"version": 1', '"version": 2')), /version 2/);
});

test('a picture that would have to be fetched is refused', () => {
  assert.throws(() => readMockupFile(writeMockupFile([{ ...MOCKUP, picture: 'shop.png' }])), /damaged/);
});

test('an anchor is the same page, and a route is another', () => {
  assert.equal(pageKey('http://localhost/shop?id=1#reviews'), 'http://localhost/shop?id=1');
  assert.equal(pageKey('http://localhost/#/cart'), 'http://localhost/#/cart');
});
