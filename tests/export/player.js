// scorm-again with a log of calls, a record of what was committed, and ways to make it fail.

const older = given.edition === "1.2";
const prefix = older ? "LMS" : "";
const api = new (older ? Scorm12API : Scorm2004API)({ logLevel: 5 });
const learnerId = older ? "cmi.core.student_id" : "cmi.learner_id";
const readable = Object.entries(given.held).filter(([name]) => !/\.(exit|session_time)$|^adl/.test(name));
api.loadFromFlattenedJSON({ ...Object.fromEntries(readable), [learnerId]: given.learner });

const written = { ...given.held };
window.lms = {
  calls: [],
  errors: [],
  /** The whole record, as of the last commit that arrived. */
  committed: { ...(older ? {} : { "cmi.success_status": "unknown" }), ...given.held },
  /** The values set for each commit that arrived. */
  posts: [],
  refuses: () => false,
  /** Commits fail as in Moodle's 1.2 player: what they carried counts as sent, and is not posted again. */
  outage: false,
};
let requested = { ...given.held };
let set = {};

function commit() {
  const changed = Object.entries(written).filter(([name, value]) => value !== requested[name]);
  requested = { ...written };
  if (lms.outage) return false;
  Object.assign(lms.committed, Object.fromEntries(changed));
  lms.posts.push(set);
  set = {};
  return true;
}

const logged = {};
for (const method of ["Initialize", "GetValue", "SetValue", "Commit", older ? "Finish" : "Terminate"]) {
  logged[prefix + method] = (...values) => {
    lms.calls.push(method);
    if (lms.refuses(method, ...values)) return "false";
    const answer = api[prefix + method](...values);
    const error = api[`${prefix}GetLastError`]();
    if (!["0", "403"].includes(error)) lms.errors.push([method, ...values, error]);
    if (method === "SetValue" && answer === "true") {
      const [name, value] = values;
      // Moodle keeps a score as a number, so another spelling of it is no change.
      written[name] = set[name] = name.includes(".score.") ? String(Number(value)) : value;
    }
    if (["Commit", "Finish", "Terminate"].includes(method) && !commit()) return "false";
    return answer;
  };
}
logged[`${prefix}GetLastError`] = () => api[`${prefix}GetLastError`]();
window[older ? "API" : "API_1484_11"] = logged;
