// The tick, and who hears of what it brings.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Tusk
{
    public sealed unsafe partial class Pathfinder
    {
        readonly Dictionary<ulong, (Action<Route> Call, Route Into)> listeners = new();
        readonly List<Exception> thrown = new();
        Action<ulong, EventKind> agentEvent;
        Delegate[] agentListeners = Array.Empty<Delegate>();  // Apart, so that each is called though another throws.
        CrowdEvent[] events = Array.Empty<CrowdEvent>();
        int eventCount;
        bool ticking;

        /// <summary>Tick raises it for each of Events.</summary>
        public event Action<ulong, EventKind> AgentEvent
        {
            add => SetAgentListeners(agentEvent + value);
            remove => SetAgentListeners(agentEvent - value);
        }

        /// <summary>What happened to the agents in the last tick.</summary>
        public ReadOnlySpan<CrowdEvent> Events => events.AsSpan(0, eventCount);

        /// <summary>Gives an open request its listener, as is needed after Load. Answers with none are dropped.</summary>
        public void Listen(ulong ticket, Action<Route> listener, Route into = null) => listeners[ticket] = (listener, into);

        /// <summary>
        /// Call once a frame. Walks the agents, and calls the listeners. If one throws, the rest are
        /// still called, and Tick then throws that exception, or an AggregateException of several.
        /// </summary>
        public void Tick(double seconds)
        {
            if (ticking) throw new InvalidOperationException("Tick was called from one of its own listeners.");
            using var lease = new Lease(service);
            nuint updates, happened;
            Native.Tick(service, seconds, &updates, &happened);
            ticking = true;
            thrown.Clear();
            try
            {
                ReadEvents((int)happened);
                for (nuint i = 0; i < updates; i++) Answer(i);
                for (int i = 0; i < eventCount; i++) Announce(events[i]);
            }
            finally { ticking = false; }
            if (thrown.Count == 1) ExceptionDispatchInfo.Throw(thrown[0]);
            if (thrown.Count > 1) throw new AggregateException(thrown);
        }

        void ReadEvents(int count)
        {
            if (events.Length < count) events = new CrowdEvent[2 * count];
            var read = new Native.Event { Size = Native.SizeOf<Native.Event>() };
            for (eventCount = 0; eventCount < count; eventCount++)
            {
                Native.GetEvent(service, (nuint)eventCount, &read);
                events[eventCount] = new CrowdEvent
                {
                    Agent = read.Agent, Kind = (EventKind)read.Kind, Link = read.Link, Reason = Native.Text(read.Reason),
                    At = new Point3(read.At, read.Height), To = new Point3(read.To, read.ToHeight)
                };
            }
        }

        void Answer(nuint index)
        {
            var update = new Native.Update { Size = Native.SizeOf<Native.Update>() };
            Native.GetUpdate(service, index, &update);
            if (!listeners.TryGetValue(update.Ticket, out var listener)) return;
            if ((Status)update.Status != Status.Partial) listeners.Remove(update.Ticket);
            Route route = (listener.Into ?? new Route()).Fill(update);
            try { listener.Call?.Invoke(route); }
            catch (Exception exception) { thrown.Add(exception); }
        }

        void Announce(in CrowdEvent happened)
        {
            foreach (Action<ulong, EventKind> listener in agentListeners)
            {
                try { listener(happened.Agent, happened.Kind); }
                catch (Exception exception) { thrown.Add(exception); }
            }
        }

        void SetAgentListeners(Action<ulong, EventKind> all)
        {
            agentEvent = all;
            agentListeners = all?.GetInvocationList() ?? Array.Empty<Delegate>();
        }
    }
}
