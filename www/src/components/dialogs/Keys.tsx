import type { JSX } from "preact";
import { KEYS } from "../../keys";

export function Keys(): JSX.Element {
  return (
    <div class="keys">
      {Object.entries(KEYS).map(([group, bindings]) => (
        <table>
          <caption>{group}</caption>
          <tbody>
            {bindings.map(({ keys, meaning }) => (
              <tr>
                <th scope="row">{meaning}</th>
                <td>
                  {keys.map((key) => (
                    <kbd>{key}</kbd>
                  ))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
