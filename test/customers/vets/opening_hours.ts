const HOURS = {
  Monday: [8, 18],
  Tuesday: [8, 18],
  Wednesday: [8, 18],
  Thursday: [8, 20],
  Friday: [8, 18],
  Saturday: [9, 13],
  Sunday: [0, 0],
};

export default function handler(input) {
  const [opens, closes] = HOURS[input.system_vars.date.split(",")[0]];
  const hour = Number(input.system_vars.now.slice(11, 13));
  return { open: hour >= opens && hour < closes, closes };
}
