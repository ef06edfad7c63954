// <riddler-slider> holds a still picture and its sentence. This adds the controls.

if (!customElements.get("riddler-slider")) {
  const STYLES = `
    :host { display: block; scroll-margin: 4rem 0 0.5rem; }
    form { display: grid; gap: 0.3rem; max-width: 40rem; margin: auto; font: 0.9rem/1.4 system-ui, sans-serif; }
    label, fieldset { display: flex; flex-wrap: wrap; align-items: center; gap: 0 0.8rem; min-height: 2.5rem; margin: 0; padding: 0; border: 0; }
    legend { float: left; padding: 0; }
    fieldset label { gap: 0.2rem; }
    label > span { min-width: 9.5rem; }
    input { accent-color: #2b8cc9; }
    input[type="range"] { flex: 1 1 9rem; height: 2.5rem; }
    @media print { form { display: none; } }`;

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children); // strings stay text
    return element;
  };

  function control({ label, names, slides, start }, name) {
    if (!slides) {
      const option = (words, value) =>
        make("label", {}, make("input", { type: "radio", name, value, checked: value === start }), words);
      return make("fieldset", {}, make("legend", {}, `${label}:`), ...names.map(option));
    }
    const input = make("input", { type: "range", name, min: 0, max: names.length - 1, value: start, ariaLabel: label });
    const shown = make("b");
    input.oninput = () => (shown.textContent = input.ariaValueText = names[input.value]);
    input.oninput();
    return make("label", {}, make("span", {}, `${label}: `, shown), input);
  }

  customElements.define("riddler-slider", class extends HTMLElement {
    connectedCallback() {
      if (this.shadowRoot) return; // JupyterLab moves cells about
      const json = this.querySelector("script[type='application/json']");
      // The page may still be arriving.
      if (!json?.nextSibling) return void setTimeout(() => this.isConnected && this.connectedCallback());
      const { controls, lines, frames } = JSON.parse(json.textContent);
      const form = make("form", {}, ...controls.map((each, i) => control(each, `control${i}`)));
      form.addEventListener("keydown", (event) => {
        if (event.key.startsWith("Arrow")) event.stopPropagation(); // or the site turns the page
      });
      form.onsubmit = (event) => event.preventDefault();
      form.oninput = () => {
        const chosen = [...new FormData(form).values()];
        const number = controls.reduce((sum, { names }, i) => sum * names.length + Number(chosen[i]), 0);
        const [words, ...picture] = frames[number].map((line) => lines[line]);
        this.querySelector(".frame").innerHTML = picture.join("\n");
        const sentence = this.querySelector("[role=status]");
        sentence.style.minHeight = `${sentence.offsetHeight}px`; // or the control would bob about
        sentence.textContent = words;
        this.scrollIntoView({ block: "nearest" });
      };
      // The controls come last, where a hand on them hides nothing.
      this.attachShadow({ mode: "open" }).append(make("style", {}, STYLES), make("slot"), form);
    }
  });
}
