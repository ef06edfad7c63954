// On a phone the contents are a drawer, which the theme leaves open after a tap.
for (const drawer of document.querySelectorAll("dialog[id$='sidebar-modal']")) {
  drawer.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    const here = link.pathname === location.pathname;
    const section = here && document.getElementById(decodeURIComponent(link.hash.slice(1)));
    // The theme gives the focus back to the drawer's button, and we take it from there.
    const arrive = () => {
      section.tabIndex = -1;
      section.focus({ preventScroll: true });
      section.scrollIntoView();
    };
    if (section) drawer.addEventListener("close", arrive, { once: true });
    drawer.close();
  });
}
