<body class="book">
  <div column-span="all" page="bare" class="cover" bookmark="{{ title }}" level="1">
    <div class="cover-frame">
      {#- The empty boxes centre the emblem. #}
      <row>
        <div/>
        <svg width="190" viewBox="0 0 100 100">
          <path d="{% include "things/emblem.tera" %}" stroke="accent" stroke-width="1.3"/>
        </svg>
        <div/>
      </row>
      <h1 font-size="40" color="ink" break-after="auto">{{ title }}</h1>
      <p font-size="17"><i>Rules and tables for {{ editions | join(sep=" and ") }}</i></p>
      {%- if gm %}
        <p class="accent" font-size="13"><b>The GM’s copy, with every secret</b></p>
      {%- endif %}
      <p class="muted" margin-top="150">
        An unofficial fan reference, made with runescribe.<br/>
        <i>Stormbringer</i> and <i>Elric!</i> are Chaosium’s games, and the Young Kingdoms are Michael Moorcock’s.
      </p>
    </div>
  </div>
  <div column-span="all" break-before="page" class="chapter-title"
       bookmark="Contents" level="1" running-head="Contents">
    <h1>Contents</h1>
  </div>
  {%- for line in contents %}
    {#- The indent stops growing, so that a deep folder leaves room for its title. #}
    {%- set indent = 8 * (line.level - 1) %}
    {%- if indent > 56 %}{% set indent = 56 %}{% endif %}
    <row class="contents-line{% if not line.is_chapter %} contents-part{% endif %}" href="#{{ line.url }}">
      <p padding="0 0 0 {{ indent }}">{{ line.title }}</p>
      <page-of href="#{{ line.url }}" width="24" text-align="right"/>
    </row>
  {%- endfor %}
</body>
