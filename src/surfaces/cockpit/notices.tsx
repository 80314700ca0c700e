import type { Element } from "./layout.tsx";
import { TASKS } from "./paths.ts";
import type { CockpitWording } from "./wording.ts";

/** The form posts to the page that was requested, so signing in leads back to that page. */
export const SignIn = ({ text, problem }: { text: CockpitWording; problem?: string }): Element => (
  <form class="card narrow" method="post">
    <h1>{text.signIn}</h1>
    <p class={problem ? "notice bad" : "soft"}>{problem ?? text.signInHint}</p>
    <label>
      {text.token}
      <input type="password" name="token" autocomplete="current-password" required />
    </label>
    <button class="primary" type="submit">
      {text.signIn}
    </button>
  </form>
);

export const NotFound = ({ text, title, hint }: { text: CockpitWording; title?: string; hint: string }): Element => (
  <section class="card narrow">
    <h1>{title ?? text.notFound}</h1>
    <p class="soft">{hint}</p>
    <a href={TASKS}>{text.allTasks}</a>
  </section>
);
