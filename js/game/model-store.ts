// The model that the user has chosen instead of the shipped one, shared by all tabs.
import { openDB } from 'idb';

export interface CustomModel {
  /** Tells a panel that another one has replaced the model. */
  id: string;
  name: string;
  onnx: Blob;
}

const VERSION = 1;
const [STORE, KEY] = ['settings', 'model'];

const database = openDB('game', VERSION, { upgrade: (created) => void created.createObjectStore(STORE) });

export const readModel = async (): Promise<CustomModel | undefined> => (await database).get(STORE, KEY);

export async function writeModel(model: CustomModel | undefined): Promise<void> {
  await (model ? (await database).put(STORE, model, KEY) : (await database).delete(STORE, KEY));
}
