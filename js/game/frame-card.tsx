import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../ui/download.ts';
import { Icon, IconButton } from '../ui/icon.tsx';
import { useObjectUrl } from '../ui/object-url.ts';
import type { CheckedFrame } from './results.ts';

export function FrameCard({ name, picture, heatMap, verdict, notes }: CheckedFrame): JSX.Element {
  const { glitch, score, kind, diagnosis } = verdict;
  const [heated, setHeated] = useState(glitch);
  const [plainUrl, heatUrl] = [useObjectUrl(picture), useObjectUrl(heatMap)];
  const save = () => (heated ? download(`${name}.heat.png`, heatMap) : download(name, picture));
  return (
    <li class="card stack frame" data-kind={kind}>
      <div class="row">
        <h3 class="grow one-line" title={name}>
          {name}
        </h3>
        <span class={`tag ${glitch ? 'bad' : 'good'}`}>{diagnosis?.title ?? 'Clean'}</span>
      </div>
      <img src={heated ? heatUrl : plainUrl} alt={heated ? `${name} under its heat map` : name} loading="lazy" />
      <div class="row">
        <p class="grow muted small" title="A score of 0.5 or more is a glitch.">
          Glitch score {score.toFixed(2)}
        </p>
        <button type="button" aria-pressed={heated} onClick={() => setHeated(!heated)}>
          <Icon name="layers" />
          Heat map
        </button>
        <IconButton icon="download" label="Save this picture" onClick={save} />
      </div>
      {diagnosis && (
        <details class="causes" open>
          <summary>Likely causes</summary>
          <ul>
            {diagnosis.causes.map((cause) => (
              <li key={cause}>{cause}</li>
            ))}
          </ul>
        </details>
      )}
      {notes.map((note) => (
        <p key={note} class="muted small">
          {note}
        </p>
      ))}
    </li>
  );
}
