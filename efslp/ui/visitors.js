// Keeps the tab's secret name in sessionStorage, which outlasts a reload and is the tab's own.

const [NAME, UNLOADED] = ["efslp-tab", "efslp-unloaded"];
let answered = null;

export default function ({ data, setStateValue }) {
  if (data.tab) {
    sessionStorage.setItem(NAME, data.tab);
    sessionStorage.removeItem(UNLOADED);
    document.cookie = `${data.cookie}=yes; max-age=${7 * 24 * 3600}; path=/; samesite=lax`;
    // The server may not have noticed yet that the old page's connection is dead.
    window.onpagehide = () => sessionStorage.setItem(UNLOADED, "yes");
    window.onpageshow = () => sessionStorage.removeItem(UNLOADED);
  } else if (data.asks && answered !== data.session) {
    answered = data.session;
    const [tab, unloaded] = [sessionStorage.getItem(NAME), UNLOADED in sessionStorage];
    setStateValue("answer", { to: data.session, tab, unloaded });
  }
}
