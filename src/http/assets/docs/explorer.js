// Starts Swagger UI.

/* global SwaggerUIBundle */

import { NDJSON, fetchBatch, wrapComponents } from "./explorer-batch.js";

const root = new URL(".", location.href);

/**
 * The document's paths start at the host, but a balancer may serve us under a prefix.
 * @param {{url: string, loadSpec?: boolean, userFetch?: typeof fetchBatch}} request
 */
function underRoot(request) {
  if (!request.loadSpec) {
    const { pathname, search } = new URL(request.url, root);
    request.url = new URL(`.${pathname}${search}`, root).href;
    if (pathname === "/batch") request.userFetch = fetchBatch;
  }
  return request;
}

/** @type {SwaggerPlugin} */
const examples = {
  statePlugins: {
    spec: {
      wrapActions: {
        // /batch tells a file's kind by its content, and only its CSV has an example to send.
        updateJsonSpec: (update) => (description) => {
          const body = description.paths["/batch"].post.requestBody;
          body.content = { "text/csv": body.content["text/csv"] };
          return update(description);
        },
      },
    },
  },
  wrapComponents,
  // Swagger UI takes NDJSON for JSON, and would quote an example.
  afterLoad({ fn }) {
    const sample = fn.getSampleSchema;
    this.fn.getSampleSchema = (schema, type, config, example) =>
      type === NDJSON ? example : sample(schema, type, config, example);
  },
};

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

SwaggerUIBundle({
  dom_id: "#explorer",
  url: new URL("openapi.yaml", root).href,
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  requestInterceptor: underRoot,
  plugins: [examples],
});
