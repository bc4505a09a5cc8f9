// A line from a widget on the page to its model in Python. What is sent before that exists is kept, in order.

export class Link {
  waiting = [];
  modelId = new Promise((resolve) => (this.resolve = resolve));
  onmessage = () => {};
  send = (data, buffers) => this.waiting.push([data, buffers]);

  connect(kernel, id) {
    this.close();
    this.comm = kernel.comms.get(id);
    this.resolve(id);
    if (!this.comm) return; // Python has closed it
    this.comm.listeners.push(this.onmessage);
    this.onmessage({ method: "update", state: this.comm.state });
    this.send = (data, buffers) => kernel.send(id, data, buffers);
    for (const message of this.waiting.splice(0)) this.send(...message);
  }

  close() {
    const at = this.comm?.listeners.indexOf(this.onmessage);
    if (at >= 0) this.comm.listeners.splice(at, 1);
  }
}
