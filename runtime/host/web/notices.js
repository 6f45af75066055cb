// Messages over the top of the screen, clear of the controls. Each topic has at most one.
class Notices {
  byTopic = new Map();

  // `choices` maps the labels of buttons to their actions. Any of them also closes the notice.
  ask(topic, contents, choices) {
    const buttons = Object.entries(choices).map(([label, action]) => {
      const button = make("button", { type: "button" }, label);
      onPress(button, () => {
        this.close(topic);
        action();
      });
      return button;
    });
    const notice = make("section", { className: `notice ${topic}` },
                        make("div", {}, ...contents), make("footer", {}, ...buttons));
    notice.setAttribute("role", "alert");
    this.close(topic);
    this.byTopic.set(topic, notice);
    part("notices").append(notice);
  }

  tell(topic, contents, choices = {}) {
    this.ask(topic, contents, { ...choices, Close: () => {} });
  }

  close(topic) {
    this.byTopic.get(topic)?.remove();
    this.byTopic.delete(topic);
  }
}
