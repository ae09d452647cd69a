const RATE = 16000;
const MAX_SECONDS = 30;

// Resolves to a function that ends the recording. `onWav` then gets it, as it does at the time limit.
export async function record(onWav) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const finish = () => recorder.state === "recording" && recorder.stop();
  const limit = setTimeout(finish, MAX_SECONDS * 1000);
  recorder.ondataavailable = async ({ data }) => {
    clearTimeout(limit);
    for (const track of stream.getTracks()) track.stop();
    const decoder = new OfflineAudioContext(1, 1, RATE);
    const sound = await decoder.decodeAudioData(await data.arrayBuffer()).catch(() => null);
    onWav(wav(sound ? sound.getChannelData(0) : new Float32Array()));
  };
  recorder.start();
  return finish;
}

// Each browser records in a format of its own, so the sound is sent as 32-bit float WAV.
function wav(samples) {
  const word = (text) => new Uint32Array(new TextEncoder().encode(text).buffer)[0];
  const format = [word("fmt "), 16, 3 | (1 << 16), RATE, 4 * RATE, 4 | (32 << 16)];
  const header = [word("RIFF"), 36 + samples.byteLength, word("WAVE"), ...format, word("data"), samples.byteLength];
  return new Blob([new Uint32Array(header), samples]);
}
