// The parts of swagger-ui-bundle.js that explorer.js uses.

declare function SwaggerUIBundle(options: Record<string, unknown>): unknown;

type Description = {
  paths: Record<string, { post: { requestBody: { content: Record<string, unknown> } } }>;
};
type SpecAction = (description: Description) => unknown;
type Component = (props: { contentType: string }) => unknown;
type SwaggerSystem = {
  React: { createElement(component: Component, props: object): unknown };
  fn: {
    getSampleSchema: (schema: unknown, type: string, config: unknown, example: unknown) => unknown;
  };
};

interface SwaggerPlugin {
  statePlugins: { spec: { wrapActions: Record<string, (action: SpecAction) => SpecAction> } };
  wrapComponents: Record<string, (component: Component, system: SwaggerSystem) => Component>;
  afterLoad(this: SwaggerSystem, system: SwaggerSystem): void;
}
