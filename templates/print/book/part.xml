{%- set is_part = line.level == 1 -%}
<body class="book">
  <div column-span="all" class="{{ "part-title" if is_part else "folder-title" }}" id="{{ line.url }}"
       bookmark="{{ line.title }}" level="{{ line.level }}" running-head="{{ line.title | shorten }}">
    {%- if is_part %}
      {#- The empty boxes centre the emblem. #}
      <row>
        <div/>
        <svg width="44" viewBox="0 0 100 100">
          <path d="{% include "things/emblem.tera" %}" stroke="accent" stroke-width="2.4"/>
        </svg>
        <div/>
      </row>
    {%- endif %}
    <h1 font-size="{{ 30 if is_part else 22 }}" color="ink">{{ line.title }}</h1>
  </div>
</body>
