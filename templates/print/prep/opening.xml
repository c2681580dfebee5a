<body>
  <div column-span="all" class="evening-title" bookmark="{{ title }}" level="1">
    <h1 font-size="24">{{ title }}</h1>
  </div>
  <div class="contents-panel">
    <h3>Scenes</h3>
    {%- for scene in scenes %}
      {%- set name = scene[0] %}
      {%- set danger = scene[1] %}
      <row class="contents-line" href="#scene-{{ loop.index }}">
        <p class="accent" width="12">{{ loop.index }}</p>
        <p>{{ name }}</p>
        {%- if danger %}
          <p class="muted prose" width="auto">{{<danger_word report={danger} />}}</p>
        {%- endif %}
        <page-of href="#scene-{{ loop.index }}" width="18" text-align="right"/>
      </row>
    {%- endfor %}
  </div>
  <div class="notes">{{ notes }}</div>
</body>
