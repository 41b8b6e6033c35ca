// Small comforts on ordinary pages. Each page works without them.
"use strict";

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

{
  // What has been typed, ticked or chosen outlasts a redraw of its page. A password does not, and an exam saves its own.
  const never = "[type=hidden], [type=file], .password *, [data-saves-itself] *";
  const controls = () => [...document.querySelectorAll(`main :is(input, textarea, option):not(${never})`)];
  const nameOf = (control) => control.name ?? control.value;
  const defaults = Object.entries({ value: "defaultValue", checked: "defaultChecked", selected: "defaultSelected" });
  const edits = () =>
    controls().map((one) => {
      const changed = defaults.filter(([part, usual]) => usual in one && one[part] !== one[usual]);
      return [nameOf(one), Object.fromEntries(changed.map(([part]) => [part, one[part]]))];
    });
  const redo = (made = []) =>
    controls().forEach((one, at) => made[at]?.[0] === nameOf(one) && Object.assign(one, made[at][1]));

  document.addEventListener("change", async ({ target }) => {
    if (!target.form?.matches("[data-sent-on-change]")) return;
    const made = edits();
    await visit(`?${new URLSearchParams(new FormData(target.form))}`, { replace: true, stay: true });
    redo(made);
    document.querySelector(`[name="${target.name}"]`)?.focus({ preventScroll: true });
  });

  // Back from a ruling, and a change of language or deck, load the page afresh.
  document.addEventListener("submit", ({ target }) => {
    if (target.matches("[data-kept-for-back]")) history.replaceState({ edits: edits() }, "");
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-switch]")) sessionStorage.edits = JSON.stringify({ [location.pathname]: edits() });
  });
  document.addEventListener("page", () => {
    const switched = JSON.parse(sessionStorage.edits ?? "{}")[location.pathname];
    delete sessionStorage.edits;
    redo(switched ?? history.state?.edits);
  });
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const eye = target.closest("[data-shows-password]");
  if (eye) {
    const field = eye.parentElement.querySelector("input");
    field.type = field.type === "password" ? "text" : "password";
    eye.setAttribute("aria-pressed", field.type === "text");
  }
  // A tab takes along what is chosen on this one.
  const tab = target.closest("[data-carries] a");
  for (const name of tab?.closest("[data-carries]").dataset.carries.split(" ") ?? []) {
    const [carried, query] = [document.querySelector(`select[name=${name}]`), new URLSearchParams(tab.search)];
    if (carried?.value && !carried.selectedOptions[0].defaultSelected) query.set(name, carried.value);
    tab.search = query;
  }
});

document.addEventListener("page", () => {
  for (const button of document.querySelectorAll("[data-print], [data-shows-password]")) button.hidden = false;

  const zones = document.querySelector("[data-local-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zones && [...zones.options].some((option) => option.value === zone)) zones.value = zone;

  const skill = document.querySelector("[data-shows=traps]");
  const showTraps = () => {
    for (const group of document.querySelectorAll("[data-traps]")) {
      group.hidden = group.disabled = Boolean(skill.value) && group.dataset.traps !== skill.value;
    }
  };
  skill?.addEventListener("change", showTraps);
  if (skill) showTraps();

  // An address that names a fold opens it.
  document.querySelector("details:target")?.setAttribute("open", "");

  // A wide table, or a row of tabs, opens on the part that matters.
  for (const part of document.querySelectorAll("[data-scroll-to], .tabs [aria-current]")) {
    const strip = part.closest(".scroll, .tabs");
    strip.scrollLeft += Math.max(part.getBoundingClientRect().right - strip.getBoundingClientRect().right, 0);
  }

  // A refusal that has no field stands at the top. It moves to the form that was sent, whose address this page has.
  const refusal = document.querySelector("#refusal");
  if (refusal?.parentElement.matches("main")) {
    const sent = [...document.querySelectorAll("main form[method=post]")].filter(
      (form) => form.action === location.href,
    );
    if (sent.length === 1) {
      (sent[0].closest(".actions, .inline-form") ?? sent[0]).after(refusal);
      refusal.closest("details")?.setAttribute("open", "");
    }
  }
  refusal?.focus({ preventScroll: true });
  refusal?.scrollIntoView({ block: "nearest" });

  // Long work goes on in short requests, each showing its progress.
  document.querySelector("[data-submit-itself]")?.submit();
});

// The menu closes as menus do: on a tap elsewhere, or Escape.
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, ({ target, key }) => {
    const menu = document.querySelector(".options-menu[open]");
    if (menu && (type === "click" ? !menu.contains(target) : key === "Escape")) menu.open = false;
  });
}
