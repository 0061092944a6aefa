/** A stand-in for the browser's synthesiser, since a test machine has no voices. */

export const LOCAL_VOICE = { name: "local", lang: "ja_JP", localService: true };

/** Runs in the page. An utterance lasts until `finishSpeaking` ends it. */
function install({ voices, needsTap }) {
  const heard = [];
  const cancel = () => heard.at(-1)?.onerror?.({ error: "canceled" });
  function speak(utterance) {
    needsTap &&= window.event?.type !== "click";
    if (needsTap || !utterance.text) return;
    heard.push(utterance);
    utterance.onstart?.();
  }
  const synthesis = Object.assign(new EventTarget(), { heard, getVoices: () => voices, speak, cancel });
  Object.defineProperty(globalThis, "speechSynthesis", { value: synthesis });
  globalThis.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
}

/** Reloads the page with these voices. With `needsTap` they ignore it, as iOS does, until it asks inside a tap. */
export async function installVoices(page, voices = [LOCAL_VOICE], { needsTap = false } = {}) {
  await page.addInitScript(install, { voices, needsTap });
  await page.reload();
}

/** All that was said so far, each as "voice: text". */
export const heard = (page) =>
  page.evaluate(() => speechSynthesis.heard.map(({ voice, text }) => `${voice.name}: ${text}`));

export const finishSpeaking = (page, event = "onend") =>
  page.evaluate((name) => speechSynthesis.heard.at(-1)[name]({}), event);
