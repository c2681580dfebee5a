<body class="book">
  <row column-span="all" class="chapter-title" id="{{ line.url }}"
       bookmark="{{ line.title }}" level="{{ line.level }}" running-head="{{ line.title | shorten }}">
    <h1>{{ line.title }}</h1>
    <p class="muted prose" width="auto" vertical-align="bottom">
      {{- edition -}}
      {%- if secrecy %} · secret{% endif -%}
    </p>
  </row>
  {{ text }}
</body>
