{#- The parts of a stat block, in box markup. -#}

{% component block(name, tag="", about="", seed="", number=0, replay=none, sigil="", @layout) -%}
  {#- A card has no room for the command that rolls it again, so it shows its seed. -#}
  {%- set shows_replay = replay and layout != "cards" -%}
  {%- set shows_seed = seed and not shows_replay -%}
  <section class="block-in-{{ layout }}" bookmark="{{ name }}" level="2">
    <continued{% if layout == "cards" %} padding="10 0 0"{% endif %}>{{ name | shorten }}, continued</continued>
    <row gap="6">
      <div gap="0.8">
        <row gap="6">
          <h2{% if layout == "sheet" %} font-size="22"{% endif %}>{{ name }}</h2>
          {%- if tag or shows_seed -%}
            <p class="small" width="auto" vertical-align="middle" text-align="right">
              {{- tag -}}
              {%- if tag and shows_seed %} · {% endif -%}
              {%- if shows_seed %}{{ seed }}{% endif -%}
            </p>
          {%- endif -%}
        </row>
        <p class="muted">{{ about }}</p>
      </div>
      {%- if sigil -%}
        <svg width="{{ 110 if layout == "sheet" else 34 }}" viewBox="0 0 100 100">
          <path d="{{ sigil }}" stroke="accent" stroke-width="2.2"/>
        </svg>
      {%- endif -%}
    </row>
    {{- body -}}
    {%- if shows_replay -%}
      <p class="small" text-align="right">{{ replay }}</p>
    {%- endif -%}
  </section>
{%- endcomponent block %}

{% component prose() -%}
  <p class="prose">{{ body }}</p>
{%- endcomponent prose %}

{% component scores(values) -%}
  <row class="scores">
    {%- for name, score in values -%}
      <p><span class="muted">{{ name }} </span><b>{{ score }}</b></p>
    {%- endfor -%}
  </row>
{%- endcomponent scores %}

{% component wounds(hit_points, major_wound) -%}
  <row gap="7">
    <p width="auto"><b>Hit points</b> {{ hit_points }} <span class="muted">(major {{ major_wound }})</span></p>
    <ticks count="{{ hit_points }}" size="6" gap="1.2" group="5" padding="1.5 0"/>
  </row>
{%- endcomponent wounds %}

{% component vitals(values) -%}
  <p>
    {#- Each pair is a label and its value. &#160; is a space at which the line cannot break. -#}
    {%- for pair in values -%}
      {%- if pair[1] != "" %}<b>{{ pair[0] }}</b>&#160;{{ pair[1] }}&#160;&#160; {% endif -%}
    {%- endfor -%}
  </p>
{%- endcomponent vitals %}

{% component grid(head, rows) -%}
  <table class="grid">
    <col/>
    {%- for cell in head[1:] -%}
      <col width="auto"{% if not loop.last %} text-align="right"{% endif %} padding="0 0 0 5"/>
    {%- endfor -%}
    <thead>{% for cell in head %}<th>{{ cell }}</th>{% endfor %}</thead>
    {%- for row in rows -%}
      <tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>
    {%- endfor -%}
  </table>
{%- endcomponent grid %}

{% component line(label, secret=false) -%}
  <p class="line"><b{% if secret %} class="accent"{% endif %}>{{ label }} </b>{{ body }}</p>
{%- endcomponent line %}

{% component footer_line(replay) -%}
  <row gap="12">
    <p>{{ replay or "" }}</p>
    <p width="30" text-align="right"><page-number/></p>
  </row>
{%- endcomponent footer_line %}

{% component members(pack) -%}
  <div class="grid">
    <row class="small" border-bottom="0.4 rule" text-align="center">
      <p width="12"/>
      {%- for name in pack[0].characteristics | keys -%}
        <p>{{ name }}</p>
      {%- endfor -%}
      <p>HP</p>
      <p flex="1.4">DB</p>
    </row>
    {%- for member in pack -%}
      <div break-inside="avoid" padding="1 0"{% if not loop.last %} border-bottom="0.25 rule"{% endif %}>
        <row text-align="center">
          <p width="12" text-align="left" class="accent"><b>{{ loop.index }}</b></p>
          {%- for name, score in member.characteristics -%}
            <p>{{ score }}</p>
          {%- endfor -%}
          <p><b>{{ member.hit_points }}</b></p>
          <p flex="1.4">{{ member.damage_bonus }}</p>
        </row>
        <row gap="5">
          <p width="34%" class="prose muted">{{ member.mark }}</p>
          <ticks count="{{ member.hit_points }}" size="5.5" gap="1" group="5" padding="1.5 0"/>
        </row>
      </div>
    {%- endfor -%}
  </div>
{%- endcomponent members %}

{% component ledger(head, rows) -%}
  <table class="grid" gap="1">
    <col/>
        {% for cell in head[1:] %}<col width="auto" text-align="right"/>{% endfor %}
    <thead>{% for cell in head %}<th>{{ cell }}</th>{% endfor %}</thead>
    {%- for row in rows -%}
      <tr>
        <td><b>{{ row.cells[0] }}</b> {{ row.text }}</td>
                {% for cell in row.cells[1:] %}<td>{{ cell }}</td>{% endfor %}
      </tr>
    {%- endfor -%}
  </table>
{%- endcomponent ledger %}
