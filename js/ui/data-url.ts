export function toDataUrl(blob: Blob): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export const fromDataUrl = async (url: string): Promise<Blob> => (await fetch(url)).blob();

/** Of one in base64. */
export const bytesOfDataUrl = (url: string): Uint8Array => Uint8Array.fromBase64(url.slice(url.indexOf(',') + 1));
