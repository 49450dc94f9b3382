"""Keeps one Python for all the pages of a test run, since starting it takes longer than trying a page.

Each page is loaded in full, but its worker is a stand-in for one in a tab that stays open. The kernel
keeps pages apart, as it must for a theme that navigates without reloading.
"""

from playwright.sync_api import BrowserContext

# Both scripts speak runtime/worker/messages.ts. `borrower` keeps late replies from the next stand-in.
KEEP_WORKER = """() => {
  const channel = new BroadcastChannel("livelesson-test");
  const liveUrl = URL.createObjectURL(new Blob([" "]));
  let worker, present, ready, busy;
  const tell = data => channel.postMessage({borrower: present, data});
  channel.onmessage = ({data: {borrower, url, message}}) => {
    if (message.type === "start") {
      present = borrower;
      if (ready && !busy) return tell({type: "ready"});
      ready = busy = false;
      worker?.terminate();
      worker = new Worker(url);
      worker.onerror = error => {
        error.preventDefault();
        channel.postMessage({borrower: present, error: error.message});
      };
      worker.onmessage = ({data}) => {
        if (data.type === "ready") ready = true;
        if (data.type === "finished") busy = false;
        tell(data);
      };
      message.liveUrl = liveUrl;
    }
    if (message.type === "request" || message.type === "terminate") busy = true;
    if (message.type === "terminate") {
      worker.onmessage = null;
      worker.terminate();
    } else worker.postMessage(message);
  };
}"""
BORROW_WORKER = """if (window === top) Worker = new Proxy(Worker, {
  construct(Own, [url, ...rest], made) {
    if (rest[0]?.name !== "livelesson") return Reflect.construct(Own, [url, ...rest], made);
    const channel = new BroadcastChannel("livelesson-test"), borrower = crypto.randomUUID();
    const postMessage = message => channel.postMessage({borrower, url, message});
    const standIn = {postMessage, terminate: () => postMessage({type: "terminate"})};
    channel.onmessage = ({data: reply}) => {
      if (reply.borrower !== borrower) return;
      if (reply.data) standIn.onmessage?.(reply);
      else standIn.onerror(new ErrorEvent("error", {message: reply.error}));
    };
    return standIn;
  },
});"""


def share_python(context: BrowserContext, site_url: str) -> None:
    keeper = context.new_page()
    keeper.route("**/livelesson-test", lambda route: route.fulfill(body="Python runs in this tab."))
    keeper.goto(f"{site_url}livelesson-test")
    keeper.evaluate(KEEP_WORKER)
    context.add_init_script(BORROW_WORKER)
