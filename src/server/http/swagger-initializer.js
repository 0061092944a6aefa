/* global SwaggerUIBundle, URL, location, window */

// The browser knows the server's address even where a proxy hides it from the server.
const servers = [{ url: new URL("..", location.href).href.slice(0, -1) }];
const callThisServer = {
  statePlugins: { spec: { wrapActions: { updateJsonSpec: (update) => (spec) => update({ ...spec, servers }) } } },
};

window.ui = SwaggerUIBundle({
  url: `${servers[0].url}/openapi.json`,
  dom_id: "#swagger-ui",
  deepLinking: true,
  // The validator would send the document's address to an outside service.
  validatorUrl: "none",
  plugins: [() => callThisServer],
});
