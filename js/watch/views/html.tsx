// A recording as one HTML file that needs no other, and runs no script.
import gameCss from '../../game/game.css' with { type: 'text' };
import { htmlFile } from '../../ui/html.tsx';
import type { Recording } from '../recording.ts';
import { Facts, RecordingView } from './recording-view.tsx';
import watchCss from './watch.css' with { type: 'text' };

export function recordingHtml(recording: Recording): string {
  const view = (
    <>
      <Facts recording={recording} />
      <RecordingView recording={recording} />
    </>
  );
  return htmlFile('Pixelblame recording', view, gameCss + watchCss);
}
