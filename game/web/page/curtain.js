// What covers the game while it loads, and when it cannot go on.

const TEXT = {
  en: {
    loading: "Loading Parlor…",
    starting: "Starting…",
    oldBrowser: "Parlor needs a newer browser, with WebGL 2 turned on.",
    noDownload: "Parlor could not be loaded. Check the Wi-Fi, and that the host's table is open.",
    noStorage: "Parlor needs to store your seat in this browser. Allow site data for this page.",
    elsewhere: "Parlor is open in another tab.",
    stopped: "Parlor has stopped. Your seat and your game are kept.",
    reload: "Reload",
    askName: "What shall the others call you?",
    name: "Your name",
    badName: "That cannot be a name.",
    join: "Join",
  },
  zh: {
    loading: "正在加载 Parlor…",
    starting: "正在启动…",
    oldBrowser: "Parlor 需要较新的浏览器，并开启 WebGL 2。",
    noDownload: "无法加载 Parlor。请检查 Wi-Fi，并确认房主的桌子仍然开着。",
    noStorage: "Parlor 需要在此浏览器中保存你的座位。请允许本页面存储网站数据。",
    elsewhere: "Parlor 已在另一个标签页中打开。",
    stopped: "Parlor 已停止。你的座位和对局均已保留。",
    reload: "重新加载",
    askName: "大家怎么称呼你？",
    name: "你的名字",
    badName: "不能使用这个名字。",
    join: "加入",
  },
};

const language = navigator.language.startsWith("zh") ? "zh" : "en";
const text = TEXT[language];
const curtain = document.getElementById("curtain");
const [, bar, status, form, button] = curtain.children;
document.documentElement.lang = language;
button.textContent = text.reload;
button.onclick = () => location.reload();

/** With no `fraction`, the bar only shows that something is happening. */
export function showProgress(step, fraction) {
  status.textContent = text[step];
  if (Number.isFinite(fraction)) bar.value = fraction;
  else bar.removeAttribute("value");
}

/** Resolves with a name that `isName` accepts, or with none if the player gives none. */
export function askName(isName) {
  const [input, submit] = form.children;
  status.textContent = text.askName;
  input.placeholder = input.ariaLabel = text.name;
  input.oninput = () => input.setCustomValidity(!input.value || isName(input.value) ? "" : text.badName);
  submit.textContent = text.join;
  [bar.hidden, form.hidden] = [true, false];
  input.focus();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      [bar.hidden, form.hidden] = [false, true];
      resolve(input.value);
    };
  });
}

export function showProblem(problem) {
  status.textContent = text[problem];
  [curtain.hidden, bar.hidden, button.hidden] = [false, true, false];
}

export function lift() {
  curtain.hidden = button.hidden;
}
