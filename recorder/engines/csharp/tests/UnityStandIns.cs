// As much of Unity as the manual's script needs, and a scene in which an agent stands at the end of a partial path.

using System.Reflection;
using UnityEngine;
using UnityEngine.AI;

internal static class Scene
{
    private static void Main()
    {
        var agent = new NavMeshAgent { destination = new Vector3(1, 0, 9), pathEndPosition = new Vector3(1, 0, 2) };
        agent.path.corners = new[] { agent.pathEndPosition };
        agent.transform.position = new Vector3(1, 1, 2);
        var recorder = new BotscopeRecorder { agents = new[] { agent } };
        Send(recorder, "Start");
        for (int tick = 0; tick < 500; tick++) Send(recorder, "FixedUpdate");
        Send(recorder, "OnDestroy");
    }

    private static void Send(MonoBehaviour script, string message) =>
        script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(script, null);
}

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
    }

    public struct Vector3
    {
        public static readonly Vector3 up = new Vector3(0, 1, 0);
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float scale) => new Vector3(a.x * scale, a.y * scale, a.z * scale);
        public static implicit operator Vector2(Vector3 v) => new Vector2 { x = v.x, y = v.y };
        public static bool operator ==(Vector3 a, Vector3 b) => a.Equals(b);
        public static bool operator !=(Vector3 a, Vector3 b) => !a.Equals(b);
        public override bool Equals(object other) => base.Equals(other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class Transform
    {
        public Vector3 position, eulerAngles;
    }

    public class MonoBehaviour { }

    public static class Time
    {
        public static float fixedDeltaTime = 0.02f;
    }

    public static class Debug
    {
        public static void LogWarning(object message) => System.Console.Error.WriteLine(message);
    }
}

namespace UnityEngine.AI
{
    public class NavMeshAgent
    {
        public string name = "Guard";
        public Transform transform = new Transform();
        public float radius = 0.5f, height = 2, baseOffset = 1, stoppingDistance;
        public bool isActiveAndEnabled = true, isOnNavMesh = true, hasPath = true, isStopped;
        public Vector3 velocity, desiredVelocity, destination, pathEndPosition;
        public NavMeshPath path = new NavMeshPath();
        public NavMeshPathStatus pathStatus = NavMeshPathStatus.PathPartial;

        public static implicit operator bool(NavMeshAgent agent) => agent != null;
        public int GetInstanceID() => -1204;
    }

    public enum NavMeshPathStatus { PathComplete, PathPartial }

    public class NavMeshPath
    {
        public Vector3[] corners;
    }

    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;
    }

    public static class NavMesh
    {
        public static NavMeshTriangulation CalculateTriangulation() => new NavMeshTriangulation
        {
            vertices = new[] { new Vector3(0, 0, 0), new Vector3(0, 0, 20), new Vector3(20, 0, 0) },
            indices = new[] { 0, 1, 2 },
        };
    }
}
