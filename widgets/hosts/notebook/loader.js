// All the script that a panel carries. The rest comes once, in the widget that `assets_id` names.

async function load(manager, id) {
  const script = (await manager.get_model(id)).get("script");
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

async function render(view) {
  const [id, loaded] = [view.model.get("assets_id"), (window.ktScripts ??= {})];
  loaded[id] ??= load(view.model.widget_manager, id);
  return (await loaded[id]).render(view);
}

export default { render };
