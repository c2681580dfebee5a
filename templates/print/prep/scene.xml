<body>
  <div column-span="all" class="scene-title" id="scene-{{ number }}" bookmark="{{ number }}. {{ title }}" level="1">
    <h1 font-size="15">{{ number }}. {{ title }}</h1>
  </div>
  <div class="notes">{{ notes }}</div>
  {%- if danger %}
    <div class="callout callout-edged notes">
      <p><b class="accent">Danger: {{<danger_word report={danger} />}}.</b> {{<danger_figures report={danger} />}}</p>
    </div>
  {%- endif %}
  {%- if turns %}
    {%- set is_short = turns | length < 16 %}
    <table class="tracker"{% if is_short %} break-inside="avoid"{% endif %}>
      <col width="16" text-align="right"/>
      <col/>
      <col width="auto"/>
      <col width="12" text-align="right"/>
      <col width="66"/>
      <thead>
        <th>DEX</th>
        <th>Combat tracker</th>
        <th>Armour</th>
        <th>HP</th>
        <th/>
      </thead>
      {%- for turn in turns %}
        {%- set name %}<b{% if turn.is_party %} class="accent"{% endif %}>{{ turn.name }}</b>{% endset %}
        <tr class="turn{% if turn.is_party %} table-stripe{% endif %}">
          <td><b>{{ turn.dexterity }}</b></td>
          <td>{{ name }}<br/><span class="small">{{ turn.attack }}</span></td>
          <td>{{ turn.armor }}</td>
          <td>{{ turn.hit_points }}</td>
          <ticks count="{{ turn.hit_points }}" size="5" gap="1" group="5" padding="1.5 0"/>
        </tr>
      {%- endfor %}
    </table>
  {%- endif %}
</body>
