// The robot's news. Each update is asked for once the last is drawn, so none ever queues up.

const RETRY_MS = 1000;

/** Follow a feed for ever, reconnecting as needed. Returns a function that sends it a word. */
export function follow(path, { onNews, onLink }) {
  let socket;

  function connect() {
    const current = (socket = new WebSocket(`ws://${location.host}${path}`));
    let picture = null;
    current.onopen = () => onLink(true);
    current.onclose = () => {
      onLink(false);
      setTimeout(connect, RETRY_MS);
    };
    current.onmessage = async ({ data }) => {
      if (data instanceof Blob) {
        picture = data;
        return;
      }
      const news = JSON.parse(data);
      if (picture) news.picture = await createImageBitmap(picture).catch(() => null);
      picture = null;
      // A hidden tab gets no animation frame, so the robot stops making pictures for it.
      requestAnimationFrame(() => send(current, 'ready'));
      onNews(news);
    };
  }

  connect();
  return (word) => send(socket, word);
}

function send(socket, word) {
  if (socket.readyState === WebSocket.OPEN) socket.send(word);
}
