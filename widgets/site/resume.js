// On the front page: show the row of each game under way, in the words that site.js last kept.
// This is written into the page, so that the rows are there when it is first painted.
{
  const prefix = `sfbkit:${new URL(document.currentScript.dataset.root, location).pathname}:`;
  // Releases before 0.4 kept a game with no words.
  const hasGame = (scenario) => Object.keys(localStorage).some((key) => key.replace(/_\d{4}-.*/, "") === prefix + scenario);
  const words = (scenario) => localStorage.getItem(`${prefix}under-way:${scenario}`) ?? (hasGame(scenario) ? "Your last game" : "");
  const show = () => {
    for (const row of document.querySelectorAll("[data-resume]")) {
      try {
        row.querySelector("small").textContent = words(row.dataset.resume);
      } catch {} // storage is blocked, so no game is saved
      row.hidden = !row.querySelector("small").textContent;
    }
  };
  show();
  for (const event of ["pageshow", "storage"]) addEventListener(event, show);
}
