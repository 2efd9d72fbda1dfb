const JOBS = {
  brakes: { minutes: 30, parts: 24 },
  puncture: { minutes: 15, parts: 6 },
  service: { minutes: 90, parts: 15 },
};
const EXPRESS_FEE = 10;

export default async function handler(input) {
  const { minutes, parts } = JOBS[input.args.job];
  const work = (Number(input.vars.hourly_rate) * minutes) / 60;
  return { euros: Math.round(work + parts + (input.args.express ? EXPRESS_FEE : 0)) };
}
