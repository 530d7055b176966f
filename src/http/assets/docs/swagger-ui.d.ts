// The parts of swagger-ui-bundle.js that the explorer uses.

declare function SwaggerUIBundle(options: Record<string, unknown>): unknown;

type Description = {
  paths: Record<string, { post: { requestBody: { content: Record<string, unknown> } } }>;
};
type SpecAction = (description: Description) => unknown;
type Props = {
  content: unknown;
  contentType: string;
  specPath: { get(place: number): string };
  requestBodyValue: unknown;
  onChange(body: File | string): void;
};
type Component = (props: Props) => unknown;
type Wrapper = (component: Component, system: SwaggerSystem) => Component;
type SwaggerSystem = {
  React: {
    createElement(kind: Component | string, props: object | null, ...children: unknown[]): unknown;
  };
  fn: {
    getSampleSchema: (schema: unknown, type: string, config: unknown, example: unknown) => unknown;
  };
};

interface SwaggerPlugin {
  statePlugins: { spec: { wrapActions: Record<string, (action: SpecAction) => SpecAction> } };
  wrapComponents: Record<string, Wrapper>;
  afterLoad(this: SwaggerSystem, system: SwaggerSystem): void;
}
