// What the player has chosen, for every game on the site. It is lost if storage is blocked.
class Settings {
  // No save's key starts like this.
  static MUTED_KEY = "cartwright:muted";

  static get muted() {
    try {
      return localStorage.getItem(Settings.MUTED_KEY) === "true";
    } catch {
      return false;
    }
  }

  static set muted(muted) {
    try {
      localStorage.setItem(Settings.MUTED_KEY, muted);
    } catch (error) {
      console.warn(error);
    }
  }
}
