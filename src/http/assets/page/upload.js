// Sends a file to /batch. Only XMLHttpRequest tells how far an upload has come.

import { refusal } from "./api.js";
import { size } from "./words.js";

/** @import { Watch } from "./types.js" */

/** The connection broke after a reply of 200 had begun. */
export class BrokenAnswer extends Error {}

/**
 * Resolves when a reply of 200 has ended cleanly, which does not prove that it is whole.
 * @param {File} file
 * @param {Record<string, string>} options
 * @param {"text" | "blob"} kind
 * @param {Watch} watch
 * @param {(request: XMLHttpRequest, bytes: number) => void} onAnswer Called as the answer grows. It may throw to end the request.
 * @returns {Promise<XMLHttpRequest>}
 */
export async function upload(file, options, kind, { signal, onProgress }, onAnswer) {
  // Browsers won't read a file that was edited after it was chosen, and an upload does not say why.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch((cause) => {
      throw new Error("the file has changed or is gone; choose it again", { cause });
    });
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    /** @param {unknown} reason */
    const stop = (reason) => {
      reject(reason);
      request.abort();
    };
    /** @param {number} sent */
    const uploaded = (sent) => {
      const detail = `${size(sent)} of ${size(file.size)}`;
      onProgress({ stage: `Uploading ${file.name}`, detail, fraction: sent / (file.size || 1) });
    };

    signal.addEventListener("abort", () => stop(signal.reason));
    request.upload.addEventListener("progress", ({ loaded }) => uploaded(loaded));
    request.upload.addEventListener("load", () =>
      onProgress({ stage: `Solving ${file.name}`, detail: "" }),
    );
    request.addEventListener("progress", ({ loaded }) => {
      try {
        if (request.status === 200) onAnswer(request, loaded);
      } catch (error) {
        stop(error);
      }
    });
    let hasBegun = false;
    request.addEventListener("readystatechange", () => (hasBegun ||= request.status === 200));
    request.addEventListener("error", () => {
      if (hasBegun) reject(new BrokenAnswer("the connection broke before the answer was whole"));
      else reject(new Error("the connection broke, or the file could not be opened"));
    });
    request.addEventListener("load", () => {
      if (request.status === 200) resolve(request);
      else
        new Response(request.response)
          .text()
          .then((body) => reject(refusal(request.status, body)), reject);
    });

    request.open("POST", `batch?${new URLSearchParams(options)}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = kind;
    uploaded(0);
    request.send(file);
  });
}
