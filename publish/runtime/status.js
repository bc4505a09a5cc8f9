// Say how Python is doing: on <html data-python> for styles and tests, and in words for the reader.

const WORDS = { loading: "Starting Python…", ready: "Python is ready", failed: "Python is not running" };
let latest;

export function showPython(state, problem = state === "ready" ? latest.problem : "") {
  latest = { state, problem };
  document.documentElement.dataset.python = state;
  dispatchEvent(new CustomEvent("live-python", { detail: state }));
  write();
}

export function showProblem(problem) {
  showPython(latest.state, problem);
}

function write() {
  const line = document.getElementById("python-status");
  const alert = document.getElementById("python-alert");
  if (!latest || !line || !alert) return;
  const { state, problem } = latest;
  const lead = state === "failed" ? "The widgets cannot run, as Python has failed." : "Something went wrong.";
  line.textContent = WORDS[state];
  alert.textContent = problem && `${lead} ${problem}`;
  alert.onclick = () => (alert.textContent = latest.problem = "");
}

addEventListener("DOMContentLoaded", write);
