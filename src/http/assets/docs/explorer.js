// Starts Swagger UI.

/* global SwaggerUIBundle */

const NDJSON = "application/x-ndjson";
const root = new URL(".", location.href);

/**
 * The document's paths start at the host, but a balancer may serve us under a prefix.
 * @param {{url: string, loadSpec?: boolean}} request
 */
function underRoot(request) {
  if (!request.loadSpec) {
    const { pathname, search } = new URL(request.url, root);
    request.url = new URL(`.${pathname}${search}`, root).href;
  }
  return request;
}

/** @type {SwaggerPlugin} */
const examples = {
  statePlugins: {
    spec: {
      wrapActions: {
        // The first kind of body is the one shown, and only /batch's CSV has an example to send.
        updateJsonSpec: (update) => (description) => {
          const body = description.paths["/batch"].post.requestBody;
          body.content = { "text/csv": body.content["text/csv"], ...body.content };
          return update(description);
        },
      },
    },
  },
  // Swagger UI takes NDJSON for JSON: it would fail to parse an answer, and quote an example.
  wrapComponents: {
    responseBody:
      (Body, { React }) =>
      (props) =>
        React.createElement(
          Body,
          props.contentType === NDJSON ? { ...props, contentType: "text/plain" } : props,
        ),
  },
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
