// The files of www/lessons, in the order of their names.

const FILES = import.meta.glob<string>("../../lessons/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const LESSONS = Object.values(FILES).map((text) => ({
  title: /^# (.*)/m.exec(text)?.[1] ?? "",
  text,
}));
